CREATE TABLE devices (
  name       text PRIMARY KEY,
  labels     jsonb,
  address    inet,
  lease      interval,
  expires_at timestamptz
);
