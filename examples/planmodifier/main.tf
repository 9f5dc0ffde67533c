variable "code" {
  type    = string
  default = "greet.sh"
}

variable "token" {
  type      = string
  default   = null
  sensitive = true
}

resource "faas_layer" "greet" {
  name   = "greet"
  source = var.code
}

resource "faas_function" "hello" {
  name   = "hello"
  layer  = faas_layer.greet.name
  config = jsonencode({ memory = 128 })

  # From version 1.11 of Terraform and OpenTofu:
  # token_wo = var.token

  update_triggered_by = [faas_layer.greet.source_digest]
}
