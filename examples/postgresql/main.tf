# Each comment is what PostgreSQL answers.

resource "postgresql_device" "printer" {
  name       = "printer"
  labels     = jsonencode({ floor = 2, area = "east", id = 1 }) # {"id": 1, "area": "east", "floor": 2}
  address    = "2001:DB8:0:0::7"                                # 2001:db8::7/128
  lease      = "P1DT90M"                                        # 1 day 01:30:00
  expires_at = "2030-01-01T00:00:00.123456789Z"                 # 2030-01-01 05:30:00.123457+05:30, in India
}

resource "postgresql_roles" "all" {
  roles = {
    staff   = { name = "staff", jit = true }
    readers = { name = "readers", member_of = ["staff"], read_only = true }
    analyst = { name = "analyst", member_of = ["readers", "staff"], jit = false, work_mem = "65536" } # 64MB
  }
}
