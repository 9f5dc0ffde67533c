package fakeapi

import (
	"maps"
	"net/http"
	"slices"
)

// Document is a stored JSON object. Its numbers are json.Number.
type Document = map[string]any

type store struct {
	documents map[string]map[string]Document
	quirks    map[string]func(Document)
}

// routeDocuments serves GET, PUT, PATCH and DELETE on /documents/{kind}/{id}.
// PUT creates or replaces. PATCH sets the top-level keys that it names, and
// removes those that it sets to null. Both answer with the stored document.
func (s *Server) routeDocuments() {
	s.store = store{documents: map[string]map[string]Document{}, quirks: map[string]func(Document){}}
	s.Handle("/documents/{kind}/{id}", func(r *http.Request, in Request) (any, error) {
		kind, id := r.PathValue("kind"), r.PathValue("id")
		stored, exists := s.store.documents[kind][id]
		switch {
		case r.Method == http.MethodPut:
			return s.store.write(kind, id, Document{}, in)
		case !exists:
			return nil, ErrNotFound
		case r.Method == http.MethodPatch:
			return s.store.write(kind, id, maps.Clone(stored), in)
		case r.Method == http.MethodDelete:
			delete(s.store.documents[kind], id)
		}
		return stored, nil
	})
}

func (s store) write(kind, id string, document Document, in Request) (Document, error) {
	if err := in.Decode(&document); err != nil {
		return nil, err
	}
	maps.DeleteFunc(document, func(_ string, value any) bool { return value == nil })
	document["id"] = id
	if quirk := s.quirks[kind]; quirk != nil {
		quirk(document)
	}
	s.put(kind, id, document)
	return document, nil
}

func (s store) put(kind, id string, document Document) {
	if s.documents[kind] == nil {
		s.documents[kind] = map[string]Document{}
	}
	s.documents[kind][id] = document
}

// Respell sets what the server does to each written document of a kind.
func (s *Server) Respell(kind string, quirk func(Document)) {
	s.Do(func() { s.store.quirks[kind] = quirk })
}

// Drift edits a document behind Terraform's back, making it if need be.
func (s *Server) Drift(kind, id string, edit func(Document)) {
	s.Do(func() {
		if s.store.documents[kind][id] == nil {
			s.store.put(kind, id, Document{"id": id})
		}
		edit(s.store.documents[kind][id])
	})
}

// Remove deletes a document behind Terraform's back.
func (s *Server) Remove(kind, id string) {
	s.Do(func() { delete(s.store.documents[kind], id) })
}

// Document returns a shallow copy of a stored document, or nil.
func (s *Server) Document(kind, id string) (document Document) {
	s.Do(func() { document = maps.Clone(s.store.documents[kind][id]) })
	return document
}

// IDs returns the sorted ids of the documents of a kind.
func (s *Server) IDs(kind string) (ids []string) {
	s.Do(func() { ids = slices.Sorted(maps.Keys(s.store.documents[kind])) })
	return ids
}
