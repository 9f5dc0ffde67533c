terraform {
  required_providers {
    postgresql = { source = "example.com/example/postgresql" }
  }
}

variable "url" {
  type      = string
  sensitive = true
}

provider "postgresql" {
  url = var.url
}
