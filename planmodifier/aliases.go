package planmodifier

import fw "github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"

// Describer is the framework's type of that name.
type Describer = fw.Describer

// The framework's plan modifier for Bool attributes, with its request and response.
type (
	Bool         = fw.Bool
	BoolRequest  = fw.BoolRequest
	BoolResponse = fw.BoolResponse
)

// The framework's plan modifier for Dynamic attributes, with its request and response.
type (
	Dynamic         = fw.Dynamic
	DynamicRequest  = fw.DynamicRequest
	DynamicResponse = fw.DynamicResponse
)

// The framework's plan modifier for Float32 attributes, with its request and response.
type (
	Float32         = fw.Float32
	Float32Request  = fw.Float32Request
	Float32Response = fw.Float32Response
)

// The framework's plan modifier for Float64 attributes, with its request and response.
type (
	Float64         = fw.Float64
	Float64Request  = fw.Float64Request
	Float64Response = fw.Float64Response
)

// The framework's plan modifier for Int32 attributes, with its request and response.
type (
	Int32         = fw.Int32
	Int32Request  = fw.Int32Request
	Int32Response = fw.Int32Response
)

// The framework's plan modifier for Int64 attributes, with its request and response.
type (
	Int64         = fw.Int64
	Int64Request  = fw.Int64Request
	Int64Response = fw.Int64Response
)

// The framework's plan modifier for List attributes, with its request and response.
type (
	List         = fw.List
	ListRequest  = fw.ListRequest
	ListResponse = fw.ListResponse
)

// The framework's plan modifier for Map attributes, with its request and response.
type (
	Map         = fw.Map
	MapRequest  = fw.MapRequest
	MapResponse = fw.MapResponse
)

// The framework's plan modifier for Number attributes, with its request and response.
type (
	Number         = fw.Number
	NumberRequest  = fw.NumberRequest
	NumberResponse = fw.NumberResponse
)

// The framework's plan modifier for Object attributes, with its request and response.
type (
	Object         = fw.Object
	ObjectRequest  = fw.ObjectRequest
	ObjectResponse = fw.ObjectResponse
)

// The framework's plan modifier for Set attributes, with its request and response.
type (
	Set         = fw.Set
	SetRequest  = fw.SetRequest
	SetResponse = fw.SetResponse
)

// The framework's plan modifier for String attributes, with its request and response.
type (
	String         = fw.String
	StringRequest  = fw.StringRequest
	StringResponse = fw.StringResponse
)
