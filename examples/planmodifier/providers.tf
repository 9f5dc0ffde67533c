terraform {
  required_providers {
    faas = { source = "example.com/example/faas" }
  }
}
