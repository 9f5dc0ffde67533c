// Package equiv says when two strings mean the same. It knows nothing of
// Terraform: package semequal applies its rules to attributes, and package
// planmodifier to digests.
//
// # Three questions
//
// A [Rule] answers three questions.
//
//   - [Rule.Equal]: are these the same value? It decides whether an edit to the
//     configuration needs an update.
//   - [Rule.Accepts]: is this a faithful answer to what the user wrote? It decides
//     whether the user's spelling stays in state after an apply or a refresh.
//   - [Rule.Key]: what is this value's canonical form? Keys match many values in
//     linear time, and their hashes may be stored.
//
// Equal is an equivalence, agrees with Key, and implies Accepts. Whatever discards
// something that a user could edit, such as a mask or an ignored path, is one-way:
// it widens Accepts alone, so the edit still plans.
//
// # In doubt, values differ
//
// A false "equal" hides a change that the user asked for. So with no options each
// rule is the standard meaning of its format, and what holds only for some APIs is
// an option. What a rule cannot parse, it compares exactly.
//
// # Choosing a rule
//
//   - Text: [Fold], [Trim], [TrimEnd], [TrimLines], [LineEnds], [CollapseSpace],
//     [IgnoreChars], [Aliases], [Bool], [Separated], [Path].
//   - One-way: [Masked], [HTMLEscaped], [PercentEscaped], [JSONEscaped],
//     [OptionalPrefix], [OptionalSuffix], [ResourceName], [VersionPrefix], [TXT].
//   - Documents: [JSON], [YAML], [Policy], [XML].
//   - Amounts: [Number], [Quantity], [ByteSize], [Duration], [Time].
//   - Networks: [IP], [CIDR], [MAC], [DNSName], [URL].
//   - Bytes: [Base64], [Hex], [UUID], [PEM], [SSHKey].
//   - PostgreSQL: [PostgresJSONB], [PostgresInterval].
//   - Your own: [New], [Accepting], [Encoded], [Chain], [AcceptOnly].
//
// # Mistakes and limits
//
// No constructor panics. A bad option gives a rule whose [Rule.Err] says what is
// wrong, and under which only identical strings are equal.
//
// A JSON, YAML or XML text may have 64 MiB and 1,000 levels, and YAML's aliases may
// add about a million values. A number's exponent may reach a million. A short
// value, such as a duration or an address, may have 1,000 bytes. Past a limit, Key
// fails at once and names it. No error quotes the text, which may be a secret.
package equiv
