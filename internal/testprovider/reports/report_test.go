package reports

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
)

// A report is one public thread as a resource, its configuration and its API.
// Its texts are the members of JSON objects, without the outer braces.
type report struct {
	source   string // The thread, below https://github.com/.
	inferred string // What the thread does not say, and the case assumes.

	attributes attributes // They are laid over "id" and "name".
	blocks     blocks
	crud       crud
	model      func() any // What Create reads its plan into.
	modifyPlan func(context.Context, *resource.ModifyPlanResponse)
	unknown    string // An attribute that is configured with an unknown value.
	feeds      string // An attribute whose change replaces another resource.

	config string
	edit   string // Laid over config after the first apply.

	// The API stores what it is sent, with these laid over it.
	fills   string // In every write, and no part of the fault.
	stores  string // In every write.
	updates string // In every write but the first.
	echoes  string // In the answer to a write, and not in what is stored.
	lag     int    // How many reads miss a new object.

	// These happen after the first apply.
	drift    string // Laid over the API's object.
	oldState string // Laid over state, as an older release wrote it.
	imported bool

	shows symptom
	twin  change

	// The label. Without right lines, no line mends the report.
	path     string
	unpinned attributes // Those in which the line takes the place of UseStateForUnknown.
	right    []line
	wider    []string // Parts of lines that mend it too, and hide more than they must.
}

// A change is a real one: the object drifts, or a write stores something else.
type change struct{ drift, stores string }

// A line is a declaration, and the text by which a proposal of it is known.
type line struct {
	text        string
	declaration validator.Describer
}

// The steps, which all reports take together.
type step int

const (
	create step = iota // Apply the configuration.
	plan               // Edit, drift, import or upgrade, and plan.
	update             // Apply.
	replan             // Plan again.
	steps              // How many there are.
)

// A symptom is a text in what Terraform says of a resource in one step.
type symptom struct {
	step step
	sign string
}

var (
	inconsistentCreate = symptom{create, "inconsistent result after apply"}
	inconsistentUpdate = symptom{update, "inconsistent result after apply"}
	unknownAfterCreate = symptom{create, "invalid result object after apply"}
	unknownAfterUpdate = symptom{update, "invalid result object after apply"}
	conversionInCreate = symptom{create, "Value Conversion Error"}
	absentAfterCreate  = symptom{create, "Missing Resource State After Create"}
	anyDiff            = symptom{plan, "plans "}
	diff               = symptom{plan, "plans update"}
	replacement        = symptom{plan, "plans replace"}
	dependentReplaced  = symptom{plan, "dependent: replace"}
	diffAfterUpdate    = symptom{replan, "plans update"}
	conversionInPlan   = symptom{replan, "Value Conversion Error"}
	invalidPlan        = symptom{replan, "invalid plan"}
)

var provided = regexp.MustCompile(`terraform-provider-|^[^/]+/|issues/|pull/`)

// A subject is one resource type: a report as filed, its twin, or the report with a right line.
type subject struct {
	report
	typeName string
	mend     validator.Describer
}

func (s subject) address() string { return s.typeName + ".it" }

func (r report) asFiled() subject {
	name := strings.NewReplacer("/", "_", "-", "_").Replace(provided.ReplaceAllString(r.source, ""))
	return subject{report: r, typeName: "fake_" + name}
}

// asTwin has the real change in place of the fault.
func (r report) asTwin() subject {
	twin := subject{typeName: r.asFiled().typeName + "_twin", report: report{
		attributes: r.attributes, blocks: r.blocks, config: r.config, fills: r.fills, imported: r.imported,
	}}
	switch {
	case r.twin.drift != "":
		twin.drift, twin.shows = r.twin.drift, anyDiff
	case r.edit != "":
		twin.edit, twin.updates, twin.shows = r.edit, r.twin.stores, inconsistentUpdate
	default:
		twin.stores, twin.shows = r.twin.stores, inconsistentCreate
	}
	if r.shows.step == plan {
		twin.crud = r.crud
	}
	return twin
}

// asMended has a subject for each right line.
func (r report) asMended() (mended []subject) {
	for i, right := range r.right {
		s := r.asFiled()
		s.typeName, s.mend, s.path = fmt.Sprintf("%s_mended%d", s.typeName, i), right.declaration, r.pathOf(right)
		s.attributes = attributes{}
		maps.Copy(s.attributes, r.attributes)
		maps.Copy(s.attributes, r.unpinned)
		if s.crud == readsBack {
			s.crud = storesPlan // ReadAfterWrite takes the place of that read.
		}
		mended = append(mended, s)
	}
	return mended
}

// pathOf is empty for a line that goes on the resource.
func (r report) pathOf(l line) string {
	if _, whole := l.declaration.(computed.ResourceDeclaration); whole {
		return ""
	}
	return r.path
}

func (r report) definition() schema.Schema {
	all := attributes{"id": pinned, "name": text}
	maps.Copy(all, r.attributes)
	return schema.Schema{Attributes: all, Blocks: r.blocks}
}

type object = map[string]any

// overlay lays members over a copy of base. Objects merge, and all else is replaced.
func overlay(base object, members ...string) object {
	for _, text := range members {
		decoder := json.NewDecoder(strings.NewReader("{" + text + "}"))
		decoder.UseNumber()
		var over object
		if err := decoder.Decode(&over); err != nil {
			panic(fmt.Sprintf("%s: %v", text, err))
		}
		base = merge(base, over)
	}
	return base
}

func merge(base, over object) object {
	merged := object{}
	maps.Copy(merged, base)
	for key, value := range over {
		inner, _ := merged[key].(object)
		if members, _ := value.(object); len(members) > 0 {
			value = merge(inner, members)
		}
		merged[key] = value
	}
	return merged
}
