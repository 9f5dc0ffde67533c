// Package equiv says when two strings mean the same. It knows nothing of Terraform:
// package semequal applies its rules to attributes, and package planmodifier to
// digests.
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
// Some rules accept more than they call equal. That part of a rule is called
// one-way. For example, [Masked] accepts "****" as the API's answer to a password,
// but no two passwords are equal, so a user who changes one still gets an update.
// Whatever discards something that a user could edit is one-way.
//
// Rules do not normalize Unicode. Terraform puts every string into normalization
// form C, so if you call a rule on an API's answer yourself, do the same first.
//
// # In doubt, values differ
//
// A false "equal" hides a change that the user asked for. So a rule with no options
// follows the standard of its format, and what holds only for some APIs is an
// option. Text that a rule cannot parse is compared exactly: it equals only itself.
//
// So does doubtful text: what a rule can read, while a parser in common use refuses
// it or reads something else. The edit that repairs such text plans, and Accepts
// still takes a clean copy from the API, or the reverse. Each rule names its own
// cases. These hold for many:
//
//   - White space or a byte-order mark around an amount, a time, an address, a
//     domain name, a URL, a bool, a version, a resource name, hexadecimal or a
//     UUID.
//   - A byte-order mark under [SQL], [Pairs], [Separated], [Base64], [SSHKey],
//     [PEM], [PostgresInterval], and [Identifier] with an option.
//   - A space that is not ASCII, such as the no-break space, wherever white space
//     is ignored.
//
// A JSON, YAML or XML document is not doubtful for a byte-order mark or CRLF. To
// ignore the space around a value, put [Trim] first in a [Chain].
//
// # Mistakes and limits
//
// No constructor panics. A bad option gives a rule whose [Rule.Err] says what is
// wrong, and under which only identical strings are equal.
//
// Past one of these limits, Key fails at once and names it, and the text equals
// only itself. No error quotes the text, which may be a secret.
//
//   - A JSON, YAML or XML text may have 64 MiB and 1,000 levels, also once dotted
//     keys are nested.
//   - YAML's aliases and merges may add about a million values, or 64 MiB.
//   - XML's names may have 256 MiB with their namespaces written out.
//   - A number's exponent may reach a million, and that of a quantity or a size
//     1,000.
//   - A duration, time, quantity, size, address, DNS name, UUID, bool or SQL name
//     may have 1,000 bytes.
package equiv
