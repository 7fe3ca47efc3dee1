{-# LANGUAGE BangPatterns #-}

-- Counts the pixels of a picture that lie in the Mandelbrot set, with two workers.
import Control.Concurrent
import Control.Monad
import Debug.Trace (traceEventIO)
import GHC.Conc (labelThread)

inSet :: Double -> Double -> Bool
inSet a b = go 0 0 (0 :: Int)
  where
    go !x !y !n
      | x * x + y * y > 4 = False
      | n == 2000 = True
      | otherwise = go (x * x - y * y + a) (2 * x * y + b) (n + 1)

countRow :: Int -> Int
countRow row = length [() | column <- [-600 .. 600], inSet (scale column) (scale row)]
  where
    scale :: Int -> Double
    scale i = fromIntegral i / 300

-- The rows that each worker gets.
shares :: [[Int]]
shares = [[0 .. 299], [300 .. 599]]

main :: IO ()
main = do
  traceEventIO "START picture"
  boxes <- forM (zip [1 :: Int ..] shares) $ \(i, rows) -> do
    box <- newEmptyMVar
    worker <- forkIO (putMVar box (sum (map countRow rows)))
    labelThread worker ("worker " ++ show i)
    return box
  counts <- mapM takeMVar boxes
  print (sum counts)
  traceEventIO "STOP picture"
