resource "directory_user" "jo" {
  email    = "Jo@Example.com"
  password = "first"
  profile  = "{ \"team\": \"web\", \"desk\": 7 }"
  groups   = ["admins"]
  aliases  = ["joanna", "j"]
}
