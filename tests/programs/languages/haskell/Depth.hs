module Depth (depth) where

depth :: Int -> Int
depth 0 = 0
depth levels = 1 + depth (levels - 1)
