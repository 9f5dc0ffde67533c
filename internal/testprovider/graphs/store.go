package graphs

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
)

// object is a queue, mail rule, team or role, as the API has it.
type object struct {
	ID, Name, Note string
	FIFO           bool   // fixed at creation
	Region         string // fixed at creation, and stored in lower case
	Revision       int64
	Refs           []string // ids
}

// store is an API that refuses dangling references, cycles, duplicate names
// and the deletion of an object in use.
type store struct {
	*fakeapi.Server

	objects map[string]map[string]object // by kind and id
	serial  int
	refused []error
}

func newStore() *store {
	s := &store{Server: fakeapi.New(), objects: map[string]map[string]object{}}
	s.Handle("GET /{kind}", func(r *http.Request, _ fakeapi.Request) (any, error) {
		return s.objects[r.PathValue("kind")], nil
	})
	// The name is in the path of a POST so that a test can make that one fail.
	s.Handle("/{kind}/{id}", func(r *http.Request, in fakeapi.Request) (any, error) {
		out, err := s.serve(r.PathValue("kind"), r.PathValue("id"), in)
		if err != nil && !errors.Is(err, fakeapi.ErrNotFound) {
			s.refused = append(s.refused, fmt.Errorf("%s %s: %w", in.Method, in.Path, err))
		}
		return out, err
	})
	return s
}

func (s *store) serve(kind, id string, in fakeapi.Request) (object, error) {
	if s.objects[kind] == nil {
		s.objects[kind] = map[string]object{}
	}
	all := s.objects[kind]
	old, exists := all[id]
	switch {
	case in.Method == http.MethodPost:
		s.serial++
		return put(all, fmt.Sprint(kind, "-", s.serial), in)
	case !exists:
		return object{}, fakeapi.ErrNotFound
	case in.Method == http.MethodPut:
		return put(all, id, in)
	case in.Method == http.MethodDelete:
		for _, other := range all {
			if slices.Contains(other.Refs, id) {
				return object{}, errors.New("still in use")
			}
		}
		delete(all, id)
	}
	return old, nil
}

func put(all map[string]object, id string, in fakeapi.Request) (object, error) {
	var o object
	if err := in.Decode(&o); err != nil {
		return o, err
	}
	old, exists := all[id]
	o.Region = strings.ToLower(o.Region)
	if fixedFieldChanges := old.FIFO != o.FIFO || old.Region != o.Region; exists && fixedFieldChanges {
		return o, errors.New("fifo and region cannot change")
	}
	for _, other := range all {
		if other.ID != id && other.Name == o.Name {
			return o, errors.New("name in use")
		}
	}
	for _, ref := range o.Refs {
		if _, ok := all[ref]; !ok {
			return o, errors.New("dangling reference")
		}
		if exists && reaches(all, ref, id) {
			return o, errors.New("cycle")
		}
	}
	o.ID, o.Revision = id, old.Revision+1
	all[id] = o
	return o, nil
}

func reaches(all map[string]object, from, to string) bool {
	return from == to || slices.ContainsFunc(all[from].Refs, func(ref string) bool { return reaches(all, ref, to) })
}
