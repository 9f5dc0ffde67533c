// Package lookup tests semequal.Find and semequal.FindAdded on grants in the
// style of BigQuery's dataset access: entries with no id, which the API respells.
package lookup

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/fakeapi"
)

type entry struct {
	Role   string `json:"role"`
	Member string `json:"member"`
}

type dataset struct {
	// ETag changes with each write, and a write must quote the current one.
	ETag   int     `json:"etag"`
	Access []entry `json:"access"`
}

// storedRoles is what the API makes of a role. The provider knows only some.
var storedRoles = map[string][]string{
	"roles/bigquery.dataOwner":      {"OWNER"},
	"roles/bigquery.dataEditor":     {"WRITER"},
	"roles/bigquery.dataViewer":     {"READER"},
	"roles/bigquery.metadataViewer": {"LISTER"},
	"roles/bigquery.dataAuditor":    {"AUDITOR"},
	"roles/bigquery.dataSteward":    {"CURATOR", "APPROVER"},
}

var errStale = errors.New("the dataset has changed since it was read")

// api serves one dataset under every name.
type api struct {
	*fakeapi.Server
	dataset dataset
	// beforeWrite, if set, runs once between a client's read and its write.
	beforeWrite func()
}

func newAPI() *api {
	a := &api{Server: fakeapi.New()}
	a.Handle("GET /datasets/{name}", func(*http.Request, fakeapi.Request) (any, error) { return a.dataset, nil })
	a.Handle("PUT /datasets/{name}", func(_ *http.Request, in fakeapi.Request) (any, error) {
		var sent dataset
		if err := in.Decode(&sent); err != nil {
			return nil, err
		}
		if a.beforeWrite != nil {
			a.beforeWrite()
			a.beforeWrite = nil
		}
		if sent.ETag != a.dataset.ETag {
			return nil, errStale
		}
		a.store(normalize(sent.Access))
		return a.dataset, nil
	})
	return a
}

func (a *api) store(access []entry) {
	a.dataset = dataset{ETag: a.dataset.ETag + 1, Access: access}
}

var decompose = strings.NewReplacer("\u00e9", "e\u0301")

// normalize respells roles, lower-cases and decomposes members, sorts, and drops duplicates.
func normalize(sent []entry) []entry {
	var access []entry
	for _, e := range sent {
		roles, respelled := storedRoles[e.Role]
		if !respelled {
			roles = []string{e.Role}
		}
		for _, role := range roles {
			access = append(access, entry{role, decompose.Replace(strings.ToLower(e.Member))})
		}
	}
	slices.SortFunc(access, func(a, b entry) int { return strings.Compare(a.Member+" "+a.Role, b.Member+" "+b.Role) })
	return slices.Compact(access)
}

func readDataset(ctx context.Context, name string) (dataset, error) {
	var d dataset
	err := fakeapi.Call(ctx, http.MethodGet, "/datasets/"+name, nil, &d)
	return d, err
}

// editAccess reads the list, edits it and writes it back, starting again if
// another write came between. So before and after differ by this edit alone.
func editAccess(
	ctx context.Context, name string, edit func([]entry) ([]entry, error),
) (before, after []entry, err error) {
	for {
		read, err := readDataset(ctx, name)
		if err != nil {
			return nil, nil, err
		}
		edited, err := edit(slices.Clone(read.Access))
		if err != nil {
			return nil, nil, err
		}
		var written dataset
		err = fakeapi.Call(ctx, http.MethodPut, "/datasets/"+name, dataset{read.ETag, edited}, &written)
		if err == nil || !strings.Contains(err.Error(), errStale.Error()) {
			return read.Access, written.Access, err
		}
	}
}
