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
// Equal is an equivalence relation, and two texts are Equal exactly when they have
// the same key. Texts that are Equal are also accepted.
//
// Some rules accept more than they call equal. That part of a rule is called one-way.
// For example, [Masked] accepts "****" as the API's answer to a password, but no two
// passwords are equal, so a user who changes one still gets an update. Whatever
// discards something that a user could edit is one-way.
//
// # In doubt, values differ
//
// A false "equal" hides a change that the user asked for. So a rule with no options
// follows the standard of its format, and what holds only for some APIs is an option.
// Text that a rule cannot parse is compared exactly: it equals only itself.
//
// So does doubtful text: what a rule can read, while a parser in common use refuses it or
// reads something else. An address with a space after it is doubtful, and so is SQL
// with a byte-order mark. The edit that repairs such text plans, and Accepts still takes
// a clean copy from the API. A JSON, YAML or XML document is not doubtful for a
// byte-order mark or CRLF. To ignore the space around a value, put [Trim] first in a [Chain].
//
// # Choosing a rule
//
//   - Text: [Fold], [Trim], [TrimEnd], [TrimLines], [LineEnds], [CollapseSpace],
//     [IgnoreChars], [IgnorePrefix], [IgnoreSuffix], [Aliases], [Bool], [Path].
//   - Lists in a string: [Separated], [Pairs].
//   - One-way: [Masked], [Hashed], [HTMLEscaped], [PercentEscaped], [JSONEscaped],
//     [OptionalPrefix], [OptionalSuffix], [ResourceName], [VersionPrefix], [TXT].
//   - Documents: [JSON], [YAML], [Policy], [XML].
//   - Amounts: [Number], [Quantity], [ByteSize], [Duration], [Time].
//   - Networks: [IP], [CIDR], [StrictIP], [StrictCIDR], [MAC], [DNSName], [URL].
//   - Bytes: [Base64], [Hex], [UUID], [PEM], [SSHKey].
//   - Databases: [SQL], [Identifier], [PostgresJSONB], [PostgresInterval].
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
