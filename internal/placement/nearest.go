package placement

// nearest finds, among the names that it is shown, the one that is fewest edits from a mistaken one.
type nearest struct {
	name  string
	edits int
}

// consider takes name if have, which is a part of it or all, is nearer to wanted than any before.
// Of two that are as near, the shorter and then the earlier in the alphabet wins, so the order does not matter.
func (n *nearest) consider(wanted, have, name string) {
	edits := distance(wanted, have)
	earlier := len(name) < len(n.name) || (len(name) == len(n.name) && name < n.name)
	if n.name == "" || edits < n.edits || (edits == n.edits && earlier) {
		n.name, n.edits = name, edits
	}
}

// considerPath is consider for a path. A wildcard may stand for its start, so only as many names
// count then as are wanted.
func (n *nearest) considerPath(wanted, path pattern) {
	if len(path) == 0 {
		return
	}
	name := path.String()
	if !wild(wanted.String()) {
		n.consider(wanted.String(), name, name)
		return
	}
	wanted, path = wanted.names(), path.names()
	n.consider(wanted.String(), path[max(0, len(path)-len(wanted)):].String(), name)
}

// distance counts the insertions, deletions, substitutions and swaps of neighbours that turn a into b.
func distance(a, b string) int {
	older, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		older, last, row = last, row, older
		row[0] = i
		for j := 1; j <= len(b); j++ {
			row[j] = min(last[j], row[j-1], last[j-1]) + 1
			if a[i-1] == b[j-1] {
				row[j] = last[j-1]
			} else if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
