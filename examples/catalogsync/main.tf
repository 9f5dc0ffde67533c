resource "fabric_property_set" "ntp" {
  id = "ntp"

  # Edit this: one apply updates the item, imports it again and commits.
  data = jsonencode({ server = "10.0.0.1" })
}

resource "fabric_blueprint_property_set" "ntp" {
  blueprint_id      = "dc1"
  catalog_id        = fabric_property_set.ntp.id
  sync_with_catalog = true
}

resource "fabric_commit" "dc1" {
  blueprint_id = "dc1"
  depends_on   = [fabric_blueprint_property_set.ntp]
}
