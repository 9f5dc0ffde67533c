package tristates

import (
	"encoding/json"
	"errors"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/tristate"
)

var words = tristate.Words{True: "on", False: "off", Unset: "default"}

// wire is a whole panel or block, in a PUT or in an answer.
type wire struct {
	Omitted tristate.Bool `json:"omitted,omitzero"`
	Falsy   *bool         `json:"falsy,omitempty"`
	Known   *bool         `json:"known,omitempty"`
	Learned *bool         `json:"learned,omitempty"`
	Word    string        `json:"word"`
	Single  *wire         `json:"single,omitempty"`
	Listed  *wire         `json:"listed,omitempty"`
}

func (f *flags) wire() (*wire, error) {
	if f == nil {
		return nil, nil
	}
	word, err := words.Format(f.Word)
	return &wire{
		Omitted: f.Omitted,
		Falsy:   f.Falsy.Pointer(),
		Known:   f.Known.Pointer(),
		Learned: f.Learned.Pointer(),
		Word:    word,
	}, err
}

func putBody(planned model) (*wire, error) {
	body, err := planned.wire()
	single, singleErr := planned.Single.wire()
	listed, listedErr := planned.listed().wire()
	body.Single, body.Listed = single, listed
	return body, errors.Join(err, singleErr, listedErr)
}

// changes is a merge patch for a panel or block.
type changes struct {
	Omitted tristate.Change `json:"omitted,omitzero"`
	Falsy   tristate.Change `json:"falsy,omitzero"`
	Known   tristate.Change `json:"known,omitzero"`
	Learned tristate.Change `json:"learned,omitzero"`
	Word    string          `json:"word,omitempty"`
	Single  json.RawMessage `json:"single,omitempty"`
	Listed  json.RawMessage `json:"listed,omitempty"`
}

func diff(prior, planned flags) (c changes, err error) {
	c = changes{
		Omitted: tristate.Diff(prior.Omitted, planned.Omitted),
		Falsy:   tristate.Diff(prior.Falsy, planned.Falsy),
		Known:   tristate.Diff(prior.Known, planned.Known),
		Learned: tristate.Diff(prior.Learned, planned.Learned),
	}
	if tristate.Diff(prior.Word, planned.Word).Changed() {
		c.Word, err = words.Format(planned.Word)
	}
	return c, err
}

func diffBlock(prior, planned *flags) (json.RawMessage, error) {
	switch {
	case prior == nil && planned == nil:
		return nil, nil
	case planned == nil:
		return json.RawMessage("null"), nil
	case prior == nil:
		prior = &flags{} // The zero value has every flag unset.
	case *prior == *planned:
		return nil, nil
	}
	c, err := diff(*prior, *planned)
	if err != nil {
		return nil, err
	}
	return json.Marshal(c)
}

func patchBody(prior, planned model) (changes, error) {
	body, err := diff(prior.flags, planned.flags)
	single, singleErr := diffBlock(prior.Single, planned.Single)
	listed, listedErr := diffBlock(prior.listed(), planned.listed())
	body.Single, body.Listed = single, listed
	return body, errors.Join(err, singleErr, listedErr)
}
