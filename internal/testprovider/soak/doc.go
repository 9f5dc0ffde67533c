// Package soak drives one configuration that uses every feature through random
// edits, respellings, drift, imports and API failures, on a real terraform or tofu.
//
// Its oracle knows what each value means from tables of spellings, and asks the
// library nothing. It holds every step to these invariants:
//
//   - After a successful apply the plan is empty, and the API holds what the
//     configuration means.
//   - A real change and real drift are planned. A respelling under a rule plans
//     at most a quiet update, and never reaches the API.
//   - Nothing is replaced without cause.
//   - Whatever exists remotely is in state, also after a failure.
//   - An apply fails only where a failure was injected, so the next one recovers.
//
// The flags -soak.seed, -soak.seeds and -soak.steps choose the runs. A failure
// prints the steps so far and the flags that repeat them.
package soak
