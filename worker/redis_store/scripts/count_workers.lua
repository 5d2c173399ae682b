-- Counts the live workers, but fails as a submission would if Redis is full.
require_room()
return redis.call('ZCOUNT', WORKERS, now, '+inf')
