terraform {
  required_providers {
    directory = { source = "example.com/example/directory" }
  }
}
