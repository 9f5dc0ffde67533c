package rules

// excuses is a set of kinds of difference that may mean nothing. A rule says which it needs,
// and whoever compares says which are allowed. So no rule has to know why it is being asked.
type excuses uint16

const (
	// spelling is another way to write the same value. It holds in both directions.
	spelling excuses = 1 << iota
	// order is another order of elements.
	order
	// nulled is null against a value that stands for it.
	nulled
	// beside is a sameness that rests on other attributes.
	beside
	// ignored is any value that the API does not look at.
	ignored
	// slight is a difference that the API should still be told of, such as a step under
	// Tolerance: steps add up.
	slight
	// oneWay is an answer that stands for the wanted value, although the reverse would be an edit.
	oneWay
	// added is an entry or element that the API has added.
	added
	// unread is a value that the API never returns.
	unread
	// learned is a default that a write has shown.
	learned
	// answered is a difference that only an answer may have, and never a stored state.
	answered
	// doubted is a difference that may well be an edit, but is no reason to destroy an object.
	doubted
)

// What each question allows.
const (
	// equalValues mean the same in both directions, whatever the API does with them.
	equalValues = spelling | order | nulled | beside | slight
	// nothingToSend is a difference between the configuration and state that the API need not hear of.
	nothingToSend = spelling | order | nulled | beside | ignored
	// noRealEdit is a difference for which nothing is replaced, and nothing that follows it changes.
	noRealEdit = nothingToSend | slight
	// perhapsNoEdit also takes state for the API's own spelling, as it is after an import.
	perhapsNoEdit = noRealEdit | unwritten | learned | doubted
	// anAnswer is all that the API may do to what it is sent.
	anAnswer = noRealEdit | unwritten | learned | answered

	// unwritten has the excuses that a plan loses where state is known to hold the user's own value.
	unwritten = oneWay | added | unread
)

func (e excuses) covers(needed excuses) bool { return e&needed == needed }

func (e excuses) any(of excuses) bool { return e&of != 0 }
