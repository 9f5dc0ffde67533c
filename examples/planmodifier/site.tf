variable "pages" {
  type    = string
  default = "www"
}

resource "faas_site" "docs" {
  name    = "docs"
  source  = var.pages
  exclude = ["*.draft"]
}
