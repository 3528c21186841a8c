-- Does what the first line of its input says.
import qualified Data.Map as Map
import Depth (depth)

main :: IO ()
main = do
  input <- getContents
  case lines input of
    ["add", first, second] -> print (read first + read second :: Int)
    ["echo", text] -> putStrLn text
    ["recurse", levels] -> print (depth (read levels))
    ["read", path] -> readFile path >>= putStrLn
    _ -> print (Map.size (Map.fromList [(key, key) | key <- [1 .. 4000000 :: Int]]))
