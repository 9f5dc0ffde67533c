terraform {
  required_providers {
    edge = { source = "example.com/example/edge" }
  }
}
