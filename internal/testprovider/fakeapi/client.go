package fakeapi

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
)

// URLVariable is the environment variable that tells a provider where the API is.
const URLVariable = "FAKE_API_URL"

// Call sends in as JSON to the API and decodes its answer into out, unless out
// is nil. Status 404 is an error that wraps [ErrNotFound].
func Call(ctx context.Context, method, path string, in, out any) error {
	var body []byte
	if in != nil {
		var err error
		if body, err = json.Marshal(in); err != nil {
			return err
		}
	}
	req, err := http.NewRequestWithContext(ctx, method, os.Getenv(URLVariable)+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	answer, err := io.ReadAll(resp.Body)
	switch {
	case err != nil:
		return err
	case resp.StatusCode == http.StatusNotFound:
		return fmt.Errorf("%s %s: %w", method, path, ErrNotFound)
	case resp.StatusCode != http.StatusOK:
		return fmt.Errorf("%s %s: %s", method, path, bytes.TrimSpace(answer))
	case out == nil:
		return nil
	}
	return decode(answer, out)
}

// DocumentPath is the path at which the API serves a document.
func DocumentPath(kind, id string) string {
	return "/documents/" + kind + "/" + url.PathEscape(id)
}
