package rules

import (
	"encoding/json"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/hook"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
)

// Terraform refreshes even while a setting of the provider is unknown. A ByFunc that reads it can
// then accept no respelling, and the plan would update or replace for a drift that is none. But
// an answer that is the same as the last one has not drifted, under whatever rule.

// answeredKey holds a JSON object with a hash of the API's last answer for each top-level
// attribute that has a ByFunc. Another format takes another key.
const answeredKey = "semequal.answered.v1"

// markAnswered records the call's result, which must still be in the API's spelling. It returns
// the attributes for which that is the same as before.
func (r resource) markAnswered(call *hook.Call) (unchanged []string) {
	if !r.schema.needsBelow.any(beside) || r.schema.dataSource {
		return nil
	}
	var before map[string]string
	_ = json.Unmarshal(call.Private.Take(answeredKey), &before) // What cannot be read matches no answer.
	after := map[string]string{}
	for _, attribute := range r.schema.attributes {
		answer := tfvalue.Child(call.Result.Get(), attribute.Name)
		if call.Failed || answer.IsNull() || len(attribute.hereOrBelow(has[picked])) == 0 {
			continue
		}
		after[attribute.Name] = shortHash(tfvalue.Key(answer))
		if after[attribute.Name] == before[attribute.Name] {
			unchanged = append(unchanged, attribute.Name)
		}
	}
	if len(after) > 0 {
		encoded, _ := json.Marshal(after) // Strings always encode.
		call.Private.Set(answeredKey, encoded)
	}
	return unchanged
}

// keepUnchanged gives a read the stored value where the rules cannot judge it, and need not.
func (r resource) keepUnchanged(s *sides, call *hook.Call) {
	unchanged := r.markAnswered(call)
	if len(unchanged) == 0 {
		return
	}
	if _, settings := s.provider.Config(s.ctx); tfvalue.Present(settings) && !settings.IsFullyKnown() {
		call.Result.Set(withAttributes(call.Result.Get(), call.Prior.Get(), unchanged))
	}
}
