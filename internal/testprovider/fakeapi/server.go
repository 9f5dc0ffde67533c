// Package fakeapi is a JSON API on loopback that records requests and fails on
// demand. It stores documents of any kind, and each test adds the routes and
// quirks that it needs.
package fakeapi

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"path"
	"slices"
	"sync"
)

// Request is one request that the server received.
type Request struct {
	Method, Path, Body string
}

// Decode parses the body into v. Numbers decoded into an interface stay exact.
func (r Request) Decode(v any) error {
	return decode([]byte(r.Body), v)
}

// Handler answers a request with a value to send as JSON. An error becomes
// status 400, or 404 if it wraps [ErrNotFound].
type Handler func(r *http.Request, in Request) (any, error)

// ErrNotFound is status 404, on both sides of the connection.
var ErrNotFound = errors.New("not found")

// Server is the API. It runs one handler at a time, so handlers need no locks.
type Server struct {
	mu       sync.Mutex
	mux      *http.ServeMux
	requests []Request
	faults   []fault
	store    store
}

type fault struct {
	method, pattern string
	afterEffect     bool
}

// New returns a server with the document routes and no documents.
func New() *Server {
	s := &Server{mux: http.NewServeMux()}
	s.routeDocuments()
	return s
}

// Handle adds a route, with a pattern as for [http.ServeMux].
func (s *Server) Handle(pattern string, handler Handler) {
	s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		var out []byte
		if err == nil {
			out, err = s.serve(handler, r, Request{r.Method, r.URL.Path, string(body)})
		}
		switch {
		case errors.Is(err, ErrNotFound):
			http.Error(w, err.Error(), http.StatusNotFound)
		case err != nil:
			http.Error(w, err.Error(), http.StatusBadRequest)
		default:
			_, _ = w.Write(out) // A client that has gone reports that itself.
		}
	})
}

var errInjected = errors.New("injected failure")

func (s *Server) serve(handler Handler, r *http.Request, in Request) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, in)
	i := slices.IndexFunc(s.faults, func(f fault) bool {
		matched, _ := path.Match(f.pattern, in.Path)
		return matched && f.method == in.Method
	})
	if i >= 0 {
		if s.faults[i].afterEffect {
			_, _ = handler(r, in) // The answer is what gets lost.
		}
		s.faults = slices.Delete(s.faults, i, i+1)
		return nil, errInjected
	}
	out, err := handler(r, in)
	if err != nil {
		return nil, err
	}
	return json.Marshal(out)
}

// ServeHTTP implements [http.Handler].
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mux.ServeHTTP(w, r)
}

// Do runs f while no handler runs, to read or drift what handlers keep.
func (s *Server) Do(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f()
}

// FailNext makes the next matching request fail with "injected failure" and
// have no effect. The pattern is as for [path.Match].
func (s *Server) FailNext(method, pattern string) {
	s.Do(func() { s.faults = append(s.faults, fault{method: method, pattern: pattern}) })
}

// FailNextAfterEffect is [Server.FailNext], but the request takes effect first.
func (s *Server) FailNextAfterEffect(method, pattern string) {
	s.Do(func() { s.faults = append(s.faults, fault{method, pattern, true}) })
}

// ClearFailures drops the failures that no request has met.
func (s *Server) ClearFailures() {
	s.Do(func() { s.faults = nil })
}

// TakeRequests returns the requests recorded so far and forgets them.
func (s *Server) TakeRequests() (requests []Request) {
	s.Do(func() { requests, s.requests = s.requests, nil })
	return requests
}

// TakeWrites is [Server.TakeRequests] without the GETs.
func (s *Server) TakeWrites() []Request {
	return slices.DeleteFunc(s.TakeRequests(), func(r Request) bool { return r.Method == http.MethodGet })
}

func decode(data []byte, v any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode(v)
}
