resource "edge_firewall" "shop" {
  host    = "Shop.Example.com"
  timeout = "90s"

  settings = <<-JSON
    {
      "log": true
    }
  JSON

  rules = [
    { name = "web", protocol = "tcp" },
    { name = "dns", protocol = "udp" },
  ]
}
