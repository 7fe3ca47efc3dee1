-- Programs for with-ghc. The first argument chooses one.
module Main (main) where

import Control.Concurrent (threadDelay)
import Control.Monad (forever)
import Data.List (sort)
import System.Environment (getArgs)
import System.Exit (ExitCode (..), exitWith)

-- Each list outlives a small nursery, but not a large one, so the collector copies it for nothing.
churn :: Int -> Int
churn rounds = sum [sort [i * 7919 `mod` 10007 + r | i <- [1 .. 12000]] !! 6000 | r <- [1 .. rounds]]

main :: IO ()
main = do
  arguments <- getArgs
  case arguments of
    ["churn", rounds] -> print (churn (read rounds))
    ["sleep"] -> threadDelay 200000
    ["serve"] -> writeFile "ready" "" >> forever (threadDelay 10000)
    ["cat"] -> getContents >>= putStr >> exitWith (ExitFailure 3)
    _ -> print arguments
