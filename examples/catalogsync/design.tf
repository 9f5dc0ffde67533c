# Edit any of these three: one apply updates it, the rack type and the template.
resource "fabric_logical_device" "leaf" {
  id   = "leaf"
  data = "48x25G"
}

resource "fabric_logical_device" "border" {
  id   = "border"
  data = "32x100G"
}

resource "fabric_tag" "tier" {
  id   = "tier"
  data = "staging"
}

resource "fabric_rack_type" "compute" {
  id = "compute"
  leaf_switches = {
    left  = { logical_device_id = fabric_logical_device.leaf.id, tag_ids = [fabric_tag.tier.id] }
    right = { logical_device_id = fabric_logical_device.border.id }
  }
}

resource "fabric_rack_type" "edge" {
  id            = "edge"
  leaf_switches = { only = { logical_device_id = fabric_logical_device.border.id } }
}

resource "fabric_template" "pod" {
  id = "pod"
  rack_counts = {
    (fabric_rack_type.compute.id) = 8
    (fabric_rack_type.edge.id)    = 2
  }
}
