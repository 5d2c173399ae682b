-- Gives a submission and its work, or nothing.
return describe_submission(ARGV[1])
