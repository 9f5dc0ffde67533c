package symptom

import "context"

type rehearsalKey struct{}

// Rehearsal marks the requests of package providertest. A table makes up its answers, and the explorer
// tries near misses, so nothing may watch them: the author's file would get a line that hides a real change.
func Rehearsal(ctx context.Context) context.Context {
	return context.WithValue(ctx, rehearsalKey{}, true)
}

// IsRehearsal reports whether [Rehearsal] has marked ctx.
func IsRehearsal(ctx context.Context) bool { return ctx.Value(rehearsalKey{}) != nil }
