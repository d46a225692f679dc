"""Written interpretations, read for their structure and graded by a rubric."""
