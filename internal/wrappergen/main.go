// Command wrappergen writes the twelve wrapper types of package semequal into
// the current directory. The framework gives each attribute type its own
// method names, which generics cannot spell; the generated methods only
// forward to the package's generic core.
package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"go/format"
	"log"
	"os"
	"strings"
	"text/template"
)

//go:embed wrapper.go.tmpl
var wrapperTemplate string

// kind describes one of the framework's attribute types.
type kind struct {
	Name string
	// Go is the argument type of the constructor of a known value.
	Go string
	// Pointer is set where the framework has a NewXPointerValue.
	Pointer bool
	// Shape is set for types that hold other types.
	Shape *shape
	// Validates is set where the framework's type has checks of its own.
	Validates bool
	// Fallback names the function that is asked when the user's func says no.
	Fallback string
}

// shape names the parts of a collection or object type.
type shape struct {
	Field, Param, Go string // the type's field, and the constructors' argument for it
	Getter           string // the method that returns it, on types and values
	Interface        string // the attr interface that the getter belongs to
	Members          string // the constructors' argument for the contents
}

var (
	collection = &shape{"ElemType", "elementType", "attr.Type", "ElementType", "TypeWithElementType", "elements"}
	object     = &shape{
		"AttrTypes", "attributeTypes", "map[string]attr.Type",
		"AttributeTypes", "TypeWithAttributeTypes", "attributes",
	}
)

var kinds = []kind{
	{Name: "String", Go: "string", Pointer: true},
	{Name: "Bool", Go: "bool", Pointer: true},
	{Name: "Int32", Go: "int32", Pointer: true},
	{Name: "Int64", Go: "int64", Pointer: true, Validates: true},
	{Name: "Float32", Go: "float32", Pointer: true, Fallback: "sameFloat32"},
	{Name: "Float64", Go: "float64", Pointer: true, Validates: true, Fallback: "sameFloat64"},
	{Name: "Number", Go: "*big.Float"},
	{Name: "Dynamic", Go: "attr.Value"},
	{Name: "List", Go: "[]attr.Value", Shape: collection, Validates: true},
	{Name: "Set", Go: "[]attr.Value", Shape: collection, Validates: true, Fallback: "sameSetElements"},
	{Name: "Map", Go: "map[string]attr.Value", Shape: collection, Validates: true},
	{Name: "Object", Go: "map[string]attr.Value", Shape: object},
}

// generate returns the source of each file by its name.
func generate() (map[string][]byte, error) {
	tmpl, err := template.New("wrapper").Parse(wrapperTemplate)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, k := range kinds {
		var source bytes.Buffer
		if err := tmpl.Execute(&source, k); err != nil {
			return nil, err
		}
		name := strings.ToLower(k.Name) + "_gen.go"
		if files[name], err = format.Source(source.Bytes()); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return files, nil
}

func main() {
	files, err := generate()
	if err != nil {
		log.Fatal(err)
	}
	for name, source := range files {
		if err := os.WriteFile(name, source, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
