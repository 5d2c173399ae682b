-- Gives 1 if any work waits for a worker.
return math.min(1, redis.call('EXISTS', waiting_key('jobs'), waiting_key('batches')))
