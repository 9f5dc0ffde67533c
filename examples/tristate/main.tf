resource "cdn_site" "blog" {
  name = "blog"

  # Remove any of these to hand the choice back to the API.
  cache    = false
  debug    = false
  compress = false
  http3    = true
}
