-- Gives a submission and its work, or nothing.
-- given: id
return describe_submission(given.id)
