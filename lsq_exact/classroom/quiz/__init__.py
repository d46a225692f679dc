"""Quizzes for Moodle and Canvas. `course.classroom` reads their responses back."""
