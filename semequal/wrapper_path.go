package semequal

import (
	"context"
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-log/tfsdklog"
)

// comparedPath returns the path of the value that the framework is comparing,
// as far as the first set element.
//
// The framework neither passes a path to semantic equality nor adds one to its
// diagnostics. It does put it in the context as a log field, for which there is
// no getter, so this watches the logging package fetch its fields. The result
// only labels diagnostics, and is empty if the field is not there.
func comparedPath(ctx context.Context) path.Path {
	watcher := &logFieldWatcher{Context: ctx}
	tfsdklog.SubsystemSetField(watcher, "framework", attributePathField, nil)
	return parseLoggedPath(watcher.path)
}

const attributePathField = "tf_attribute_path"

type logFieldWatcher struct {
	context.Context
	path string
}

func (w *logFieldWatcher) Value(key any) any {
	value := w.Context.Value(key)
	if options := reflect.ValueOf(value); options.Kind() == reflect.Struct {
		if field := options.FieldByName("Fields"); field.IsValid() {
			fields, _ := field.Interface().(map[string]any)
			w.path, _ = fields[attributePathField].(string)
		}
	}
	return value
}

// loggedStep matches a leading attribute name, list index or map key.
var loggedStep = regexp.MustCompile(`^(?:\.?([\w-]+)|\[(\d+)\]|\[("(?:[^"\\]|\\.)*")\])`)

// parseLoggedPath reverses path.Path.String. It stops at a set element, which
// is addressed by its whole value.
func parseLoggedPath(text string) path.Path {
	at := path.Empty()
	for {
		step := loggedStep.FindStringSubmatch(text)
		if step == nil {
			return at
		}
		text = text[len(step[0]):]
		if index, err := strconv.Atoi(step[2]); err == nil {
			at = at.AtListIndex(index)
		} else if key, err := strconv.Unquote(step[3]); err == nil {
			at = at.AtMapKey(key)
		} else {
			at = at.AtName(step[1])
		}
	}
}

// describePath words a path for a message. Map keys and set elements are the
// user's data and may be sensitive, so they appear as [*].
func describePath(at path.Path) string {
	if len(at.Steps()) == 0 {
		return "an attribute"
	}
	var text strings.Builder
	for _, step := range at.Steps() {
		switch step := step.(type) {
		case path.PathStepAttributeName:
			text.WriteString("." + step.String())
		case path.PathStepElementKeyInt:
			text.WriteString(step.String())
		default:
			text.WriteString("[*]")
		}
	}
	return fmt.Sprintf("attribute %q", strings.TrimPrefix(text.String(), "."))
}

// withDefaultPath attaches at to the diagnostics that have no path.
func withDefaultPath(at path.Path, diags diag.Diagnostics) diag.Diagnostics {
	var located diag.Diagnostics
	for _, d := range diags {
		if _, has := d.(diag.DiagnosticWithPath); d != nil && !has && len(at.Steps()) > 0 {
			d = diag.WithPath(at, d)
		}
		located.Append(d)
	}
	return located
}
