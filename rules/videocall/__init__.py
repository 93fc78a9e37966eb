"""Playing over a video call: its link, whose turn it is to speak, and keeping everyone comfortable."""
