package providerserver

import (
	"context"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/terraform-plugin-log/tfsdklog"
)

// quiet turns off the framework's own log lines where nobody reads them. The framework
// writes several for each attribute, and Terraform parses each and drops it. The
// provider's logs have a root of their own, and the log fields stay as they are.
func quiet(ctx context.Context) context.Context {
	if !logsUnread() {
		return ctx
	}
	return tfsdklog.NewRootSDKLogger(ctx, tfsdklog.WithLevel(hclog.Off))
}

var logsUnread = sync.OnceValue(func() bool { return dropsLogs(os.Environ()) })

// dropsLogs reports whether Terraform started this process and was asked for no logs.
// In debug mode and in acceptance tests it did not start it, and the lines go elsewhere.
func dropsLogs(environment []string) bool {
	started := func(variable string) bool { return strings.HasPrefix(variable, "TF_PLUGIN_MAGIC_COOKIE=") }
	return slices.ContainsFunc(environment, started) && !slices.ContainsFunc(environment, asksForLogs)
}

func asksForLogs(variable string) bool {
	name, value, _ := strings.Cut(variable, "=")
	about := strings.HasPrefix(name, "TF_LOG") || strings.HasPrefix(name, "TF_ACC_LOG") || name == "TF_TEMP_LOG_PATH"
	return about && value != "" && !strings.EqualFold(value, "off")
}
