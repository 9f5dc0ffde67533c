terraform {
  required_providers {
    cdn = { source = "example.com/example/cdn" }
  }
}
