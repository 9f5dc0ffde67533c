package semequal

import (
	"github.com/hashicorp/terraform-plugin-framework/attr"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/friend"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/wrapperfuncs"
)

// friends lets the provider server ask a wrapper type which funcs it has, to find those that a schema loses.
type friends = friend.Via[internals]

type internals struct{}

var _ wrapperfuncs.Internals = internals{}

func (internals) Funcs(t attr.Type) wrapperfuncs.Funcs {
	return t.(interface{ wrapperFuncs() wrapperfuncs.Funcs }).wrapperFuncs()
}
