package tristates

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/tristate"
)

type flags struct {
	Omitted tristate.Bool `tfsdk:"omitted"`
	Falsy   tristate.Bool `tfsdk:"falsy"`
	Known   tristate.Bool `tfsdk:"known"`
	Learned tristate.Bool `tfsdk:"learned"`
	Word    tristate.Bool `tfsdk:"word"`
}

type model struct {
	flags
	Name   types.String `tfsdk:"name"`
	Note   types.String `tfsdk:"note"`
	Single *flags       `tfsdk:"single"`
	Listed []flags      `tfsdk:"listed"`
}

var flagNames = []string{"omitted", "falsy", "known", "learned", "word"}

func flagAttributes() map[string]schema.Attribute {
	attributes := map[string]schema.Attribute{}
	for _, name := range flagNames {
		attributes[name] = tristate.Attribute(schema.BoolAttribute{})
	}
	return attributes
}

func panelSchema() schema.Schema {
	attributes := flagAttributes()
	attributes["name"] = schema.StringAttribute{Required: true}
	attributes["note"] = schema.StringAttribute{Optional: true} // Never sent: it causes an update that touches no flag.
	return schema.Schema{Version: 1, Attributes: attributes, Blocks: map[string]schema.Block{
		"single": schema.SingleNestedBlock{Attributes: flagAttributes()},
		"listed": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: flagAttributes()}},
	}}
}

func (m model) listed() *flags {
	if len(m.Listed) == 0 {
		return nil
	}
	return &m.Listed[0]
}

// read brings the API's answer into m, which holds the plan or the prior state.
func (m *model) read(ctx context.Context, learner tristate.Learner, got *wire) error {
	top, err := readFlags(ctx, learner, path.Empty(), &m.flags, got)
	single, singleErr := readFlags(ctx, learner, path.Root("single"), m.Single, got.Single)
	listed, listedErr := readFlags(ctx, learner, path.Root("listed").AtListIndex(0), m.listed(), got.Listed)
	m.flags, m.Single, m.Listed = *top, single, []flags{}
	if listed != nil {
		m.Listed = []flags{*listed}
	}
	return errors.Join(err, singleErr, listedErr)
}

func readFlags(ctx context.Context, learner tristate.Learner, at path.Path, wrote *flags, got *wire) (*flags, error) {
	if got == nil {
		return nil, nil
	}
	if wrote == nil {
		wrote = &flags{}
	}
	word, err := words.Parse(got.Word)
	return &flags{
		Omitted: got.Omitted,
		Falsy:   tristate.OmitsFalse(wrote.Falsy, got.Falsy),
		Known:   tristate.EchoesDefault(wrote.Known, got.Known, true),
		Learned: learner.Bool(ctx, at.AtName("learned"), got.Learned),
		Word:    word,
	}, err
}
