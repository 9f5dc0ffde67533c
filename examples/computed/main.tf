resource "cloud_database" "shop" {
  name     = "shop"  # An edit makes the endpoint unknown, and nothing else.
  note     = "first" # An edit makes nothing unknown.
  password = "example"

  initial_size_gb = 10 # An edit plans nothing.
}
