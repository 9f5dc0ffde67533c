terraform {
  required_providers {
    fabric = { source = "example.com/example/fabric" }
  }
}
