"""The screens, a module for each topic. Importing one registers its routes."""
