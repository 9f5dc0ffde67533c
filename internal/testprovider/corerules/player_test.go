package corerules

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	framework "github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/harness"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/testprovider/provider"
)

const (
	// casesVariable has the number of cases, and stageVariable says which answers to play back.
	casesVariable, stageVariable = "PLAYER_CASES", "PLAYER_STAGE"
	// recordsVariable names the folder into which the player writes what Terraform sends.
	recordsVariable = "PLAYER_RECORDS"
	typePrefix      = "fake_case"
)

var served = harness.Provider{Name: "player", Serve: func() error {
	cases, err := strconv.Atoi(os.Getenv(casesVariable))
	if err != nil {
		return err
	}
	var fake provider.Fake
	for number := range cases {
		fake.Managed = append(fake.Managed, schemaOnly{number: number})
	}
	return tf6server.Serve(provider.Address, func() tfprotov6.ProviderServer {
		return player{framework.NewProtocol6(fake)()}
	})
}}

func TestMain(m *testing.M) { harness.Main(m, served) }

// schemaOnly is a resource of which the framework serves nothing but the schema.
type schemaOnly struct {
	resource.Resource
	number int
}

func (r schemaOnly) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = typePrefix + strconv.Itoa(r.number)
}

func (r schemaOnly) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = newDrawer(r.number).schema
}

// A player answers from a case's script, whatever it is asked.
type player struct{ tfprotov6.ProviderServer }

func scriptOf(typeName string) script {
	number, _ := strconv.Atoi(strings.TrimPrefix(typeName, typePrefix))
	return newScript(number, stage(os.Getenv(stageVariable)))
}

func (player) ValidateResourceConfig(
	context.Context, *tfprotov6.ValidateResourceConfigRequest,
) (*tfprotov6.ValidateResourceConfigResponse, error) {
	return &tfprotov6.ValidateResourceConfigResponse{}, nil
}

func (player) ReadResource(_ context.Context, req *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	return &tfprotov6.ReadResourceResponse{NewState: req.CurrentState}, nil
}

func (player) PlanResourceChange(
	_ context.Context, req *tfprotov6.PlanResourceChangeRequest,
) (*tfprotov6.PlanResourceChangeResponse, error) {
	s := scriptOf(req.TypeName)
	prior, err := req.PriorState.Unmarshal(s.root.Raw)
	if err != nil {
		return nil, err
	}
	if prior.IsNull() && !s.prior.IsNull() { // The second half of a replacement.
		return &tfprotov6.PlanResourceChangeResponse{PlannedState: req.ProposedNewState}, nil
	}
	record := filepath.Join(os.Getenv(recordsVariable), req.TypeName)
	planned, err := encode(s.planned)
	return &tfprotov6.PlanResourceChangeResponse{PlannedState: planned, RequiresReplace: s.replace}, errors.Join(err,
		os.WriteFile(record+".config", req.Config.MsgPack, 0o600),
		os.WriteFile(record+".proposed", req.ProposedNewState.MsgPack, 0o600))
}

func (player) ApplyResourceChange(
	_ context.Context, req *tfprotov6.ApplyResourceChangeRequest,
) (*tfprotov6.ApplyResourceChangeResponse, error) {
	result, err := encode(scriptOf(req.TypeName).result)
	return &tfprotov6.ApplyResourceChangeResponse{NewState: result}, err
}

func encode(v tftypes.Value) (*tfprotov6.DynamicValue, error) {
	encoded, err := tfprotov6.NewDynamicValue(v.Type(), v)
	return &encoded, err
}
