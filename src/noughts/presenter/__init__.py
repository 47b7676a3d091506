"""What one person sees of a sitting, and may do in it. It needs only the standard library.

`presenter.Presenter` turns a sitting into a `view.View`, and takes actions back by name. A front
end decides where things go and how they look, never what they say or when they are allowed. The
terminal, which is a dialogue, uses only `words`.
"""
