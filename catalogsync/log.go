package catalogsync

import (
	"context"

	"github.com/hashicorp/terraform-plugin-log/tflog"
)

// The log names kinds, types and attributes. It never holds an id, which may be sensitive.

// cause is why one [Follows] asks for a sync, or does not.
type cause struct {
	news
	reason string
}

var (
	switchedOff = cause{reason: "its switch is off"}
	noIDs       = cause{reason: "it holds no id"}
	noNews      = cause{reason: "no resource planned before it changes what it follows"}
	flagged     = cause{news{change: certain}, "its flag is true"}
	stillOwed   = cause{news{change: certain}, "a sync was planned and has not succeeded yet"}
	ownEdit     = cause{reason: "it is updated anyway"}
	replacing   = cause{reason: "it is replaced"}
)

func causeOf(n news) cause {
	switch n.change {
	case certain:
		return cause{n, n.publisher + " changes what it follows"}
	case possible:
		return cause{n, n.publisher + " may change what it follows, once unknown values are known"}
	}
	return noNews
}

func (f follow) log(ctx context.Context, syncs bool, c cause) {
	fields := map[string]any{"kind": f.kind, "attribute": f.node.String()}
	if c.publisher != "" {
		fields["publisher"] = c.publisher
	}
	if f.when != nil {
		fields["switch"] = f.when.String()
	}
	if f.stale != nil {
		fields["flag"] = f.stale.String()
	}
	verdict := "Follower does not sync: "
	if syncs {
		verdict = "Follower syncs: "
	}
	tflog.Debug(ctx, verdict+c.reason, fields)
}

func (p publication) log(ctx context.Context, c change) {
	message := "Publisher changes nothing that followers see"
	switch c {
	case certain:
		message = "Publisher changes"
	case possible:
		message = "Publisher may change, once unknown values are known"
	}
	tflog.Debug(ctx, message, map[string]any{"kind": p.kind, "attribute": p.node.String()})
}
