"""What learns from the features. Each method turns known texts into scores for new ones, higher for likelier."""
