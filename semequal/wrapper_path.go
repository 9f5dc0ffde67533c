package semequal

import (
	"context"
	"fmt"
	"reflect"
	"regexp"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-log/tfsdklog"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/schematree"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// comparedAttribute names the value that the framework is comparing, as far as the
// first set element and with [*] for a map key, or returns "" if it cannot.
//
// The framework neither passes a path to semantic equality nor adds one to its
// diagnostics. It does put it in the context as a log field, for which there is
// no getter, so this watches the logging package fetch its fields.
func comparedAttribute(ctx context.Context) string {
	watcher := &logFieldWatcher{Context: ctx}
	tfsdklog.SubsystemSetField(watcher, "framework", attributePathField, nil)
	return harmlessSteps.FindString(quotedKey.ReplaceAllString(watcher.path, "[*]"))
}

const attributePathField = "tf_attribute_path"

// The logged path spells out map keys and whole set elements, which may be secrets.
// Only steps of a known form are kept, so a new form shortens the name and leaks nothing.
var (
	quotedKey     = regexp.MustCompile(`\["(?:[^"\\]|\\.)*"\]`)
	harmlessSteps = regexp.MustCompile(`^[\w-]+(?:\.[\w-]+|\[\d+\]|\[\*\])*`)
)

type logFieldWatcher struct {
	context.Context
	path string
}

func (w *logFieldWatcher) Value(key any) any {
	value := w.Context.Value(key)
	if options := reflect.ValueOf(value); options.Kind() == reflect.Struct {
		if field := options.FieldByName("Fields"); field.IsValid() && field.CanInterface() {
			fields, _ := field.Interface().(map[string]any)
			w.path, _ = fields[attributePathField].(string)
		}
	}
	return value
}

// describePath words a path for a message.
func describePath(at path.Path) string {
	if len(at.Steps()) == 0 {
		return "an attribute"
	}
	return fmt.Sprintf("attribute %q", tfvalue.Describe(at))
}

// naming adds the attribute's name to the text of the diagnostics that have no path.
// Attaching a path would make Terraform print that line of HCL, and a type cannot
// know whether the line holds a secret.
func naming(attribute string, diags ...diag.Diagnostic) diag.Diagnostics {
	var named diag.Diagnostics
	for _, d := range diags {
		if _, located := d.(diag.DiagnosticWithPath); d != nil && !located && attribute != "" {
			d = schematree.Naming(attribute, d)
		}
		named.Append(d)
	}
	return named
}

// asValidator attaches at to errors, as the framework's own validators do: the user
// has to find the line and change it. Warnings only name the attribute.
func asValidator(at path.Path, diags diag.Diagnostics) diag.Diagnostics {
	var located diag.Diagnostics
	for _, d := range diags {
		_, hasPath := d.(diag.DiagnosticWithPath)
		if d != nil && !hasPath && d.Severity() == diag.SeverityError && len(at.Steps()) > 0 {
			d = diag.WithPath(at, d)
		}
		located.Append(d)
	}
	return naming(tfvalue.Describe(at), located...)
}
