package siblings

// postorder returns 0 to n-1, each after those that its edges lead to.
//
// An edge that closes a cycle is passed over, and onCycle gets the cycle's
// members in a slice that is valid during the call: that edge runs from the
// last of them to the first. The stack is explicit because a chain is as deep
// as the graph is large.
func postorder(n int, edges func(int) []int, onCycle func(cycle []int)) []int {
	const unseen, finished = 0, -1
	var (
		order    = make([]int, 0, n)
		depth    = make([]int, n) // from 1, while on the stack
		followed = make([]int, n)
		stack    []int
	)
	push := func(v int) {
		stack = append(stack, v)
		depth[v] = len(stack)
	}
	for root := range n {
		if depth[root] == unseen {
			push(root)
		}
		for len(stack) > 0 {
			v := stack[len(stack)-1]
			out := edges(v)
			if followed[v] == len(out) {
				stack, order, depth[v] = stack[:len(stack)-1], append(order, v), finished
				continue
			}
			w := out[followed[v]]
			followed[v]++
			if depth[w] == unseen {
				push(w)
			} else if depth[w] != finished {
				onCycle(stack[depth[w]-1:])
			}
		}
	}
	return order
}
