package main

import (
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providertest"
)

func TestHost(t *testing.T) {
	providertest.Table{
		Provider: edgeProvider{},
		Resource: "edge_firewall",
		Base:     providertest.Values{"settings": "{}"},
		Answers: []providertest.Answer{
			{Attribute: "host", Wrote: "Shop.Example.com", Got: "shop.example.com.", Kept: true},
			{Attribute: "host", Wrote: "Shop.Example.com", Got: "blog.example.com.", Kept: false},
		},
		Edits: []providertest.Edit{
			{Attribute: "host", From: "shop.example.com", To: "SHOP.example.com", Plans: providertest.Nothing},
			{Attribute: "host", From: "shop.example.com", To: "blog.example.com", Plans: providertest.Replace},
		},
	}.Test(t)
}

func TestSchemas(t *testing.T) {
	for _, d := range providerserver.Check(t.Context(), edgeProvider{}) {
		t.Error(d.Detail())
	}
}
