provider "cloud" {
  region         = "north"          # An edit replaces the bucket.
  default_labels = { env = "prod" } # An edit updates it.
}

resource "cloud_bucket" "logs" {
  name          = "logs"
  labels        = { team = "web" }
  storage_class = "cold" # Removing it resets it.
}
