terraform {
  required_providers {
    cloud = { source = "example.com/example/cloud" }
  }
}
