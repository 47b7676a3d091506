# A stub of the debugger pry, which students often leave loaded. Its breakpoints do nothing.
class Object
  def pry(*); end
end
