package planmodifier

import fw "github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"

type (
	// Describer is the framework's [fw.Describer].
	Describer = fw.Describer

	// Bool is the framework's [fw.Bool].
	Bool = fw.Bool
	// BoolRequest is the framework's [fw.BoolRequest].
	BoolRequest = fw.BoolRequest
	// BoolResponse is the framework's [fw.BoolResponse].
	BoolResponse = fw.BoolResponse

	// Dynamic is the framework's [fw.Dynamic].
	Dynamic = fw.Dynamic
	// DynamicRequest is the framework's [fw.DynamicRequest].
	DynamicRequest = fw.DynamicRequest
	// DynamicResponse is the framework's [fw.DynamicResponse].
	DynamicResponse = fw.DynamicResponse

	// Float32 is the framework's [fw.Float32].
	Float32 = fw.Float32
	// Float32Request is the framework's [fw.Float32Request].
	Float32Request = fw.Float32Request
	// Float32Response is the framework's [fw.Float32Response].
	Float32Response = fw.Float32Response

	// Float64 is the framework's [fw.Float64].
	Float64 = fw.Float64
	// Float64Request is the framework's [fw.Float64Request].
	Float64Request = fw.Float64Request
	// Float64Response is the framework's [fw.Float64Response].
	Float64Response = fw.Float64Response

	// Int32 is the framework's [fw.Int32].
	Int32 = fw.Int32
	// Int32Request is the framework's [fw.Int32Request].
	Int32Request = fw.Int32Request
	// Int32Response is the framework's [fw.Int32Response].
	Int32Response = fw.Int32Response

	// Int64 is the framework's [fw.Int64].
	Int64 = fw.Int64
	// Int64Request is the framework's [fw.Int64Request].
	Int64Request = fw.Int64Request
	// Int64Response is the framework's [fw.Int64Response].
	Int64Response = fw.Int64Response

	// List is the framework's [fw.List].
	List = fw.List
	// ListRequest is the framework's [fw.ListRequest].
	ListRequest = fw.ListRequest
	// ListResponse is the framework's [fw.ListResponse].
	ListResponse = fw.ListResponse

	// Map is the framework's [fw.Map].
	Map = fw.Map
	// MapRequest is the framework's [fw.MapRequest].
	MapRequest = fw.MapRequest
	// MapResponse is the framework's [fw.MapResponse].
	MapResponse = fw.MapResponse

	// Number is the framework's [fw.Number].
	Number = fw.Number
	// NumberRequest is the framework's [fw.NumberRequest].
	NumberRequest = fw.NumberRequest
	// NumberResponse is the framework's [fw.NumberResponse].
	NumberResponse = fw.NumberResponse

	// Object is the framework's [fw.Object].
	Object = fw.Object
	// ObjectRequest is the framework's [fw.ObjectRequest].
	ObjectRequest = fw.ObjectRequest
	// ObjectResponse is the framework's [fw.ObjectResponse].
	ObjectResponse = fw.ObjectResponse

	// Set is the framework's [fw.Set].
	Set = fw.Set
	// SetRequest is the framework's [fw.SetRequest].
	SetRequest = fw.SetRequest
	// SetResponse is the framework's [fw.SetResponse].
	SetResponse = fw.SetResponse

	// String is the framework's [fw.String].
	String = fw.String
	// StringRequest is the framework's [fw.StringRequest].
	StringRequest = fw.StringRequest
	// StringResponse is the framework's [fw.StringResponse].
	StringResponse = fw.StringResponse
)
